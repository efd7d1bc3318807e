# A CUDA library that is installed among the system's headers works as one that -I names.
mkdir -p installed/vectors/detail installed/vectors/extras project
header() { printf '#pragma once\n%s\n' "$2" >"installed/vectors/$1"; }
header detail/setup.h $'#define VECTORS_BOTH __host__ __device__\n#define VECTORS_DEVICE __device__'
header detail/kinds.h $'#include "setup.h"\nenum Kind { ROUGH, FINE };'
# Two headers have one name, and only their folders tell them apart.
header detail/sizes.h 'enum { WIDTH = 3 };'
header sizes.h 'enum { HEIGHT = 5 };'
header detail/area.h $'#include "setup.h"\n#include "sizes.h"\n#include "../sizes.h"
VECTORS_BOTH inline int area(int unused) { return WIDTH * HEIGHT; }'
header extras/again.h $'#include <vectors/detail/kinds.h>\ninline Kind finest() { return FINE; }'
header extras/lanes.h 'VECTORS_DEVICE inline int lane() { int n; asm("mov.u32 %0, %%laneid;" : "=r"(n)); return n; }'
header extras/sloppy.h 'VECTORS_BOTH inline bool below(int a, unsigned b) { return a < b; }'
header vectors.h $'#include "detail/kinds.h"\n#include "extras/sloppy.h"\n#include "detail/area.h"'
cat >project/main.cu <<'END'
#include <vectors/vectors.h>
#include <vectors/extras/again.h>
#include <vectors/extras/lanes.h>
__global__ void show(Kind kind) { if (lane() == 2) printf("%d %d\n", area(0), kind); }
int main() { show<<<1, 4>>>(finest()); return cudaDeviceSynchronize(); }
END
"$CUDA2CL" nvcc -isystem installed -Xcompiler -Wall,-Werror project/main.cu -o program
./program | diff - <(echo 15 1)
"$CUDA2CL" translate project -isystem "$PWD/installed" -o port
cmake -S port -B built -G Ninja >/dev/null && cmake --build built >/dev/null
built/main | diff - <(echo 15 1)

# Libraries such as Boost include one file after another through a macro.
echo '#include PART' >installed/vectors/repeat.h
printf '#include <vectors/detail/setup.h>\nenum { FIRST = 1 };\n' >installed/vectors/first.h
echo 'enum { SECOND = 20 };' >installed/vectors/second.h
header parts.h $'#define PART <vectors/first.h>\n#include <vectors/repeat.h>\n#undef PART
#define PART <vectors/second.h>\n#include <vectors/repeat.h>'
printf '#include <vectors/parts.h>\nint main() { return FIRST + SECOND; }\n' >parts.cu
"$CUDA2CL" nvcc -isystem installed parts.cu -o parts
expect_status 21 ./parts

echo '__global__ void hidden() {}' >>installed/vectors/detail/setup.h
expect_status 1 "$CUDA2CL" nvcc -isystem installed parts.cu -o parts
expect_text "names several files through a macro"
mkdir computed
cp parts.cu computed
expect_status 1 "$CUDA2CL" translate computed -isystem "$PWD/installed" -o refused
expect_text "names several files through a macro"

# A library that only offers its functions to both sides stays where it is.
echo '#define PLAIN_BOTH __host__ __device__' >installed/plain.h
printf '#include <plain.h>\nPLAIN_BOTH int one() { return 1; }\nint main() { return one(); }\n' >project/main.cu
"$CUDA2CL" translate project -isystem "$PWD/installed" -o lean
[ -z "$(find lean -name plain.h)" ] || fail "plain.h was copied"

# A port has one copy of a header, for the file that defines its variable and for those that do not.
mkdir tables
printf '#ifndef OWNER\nextern\n#endif\n__constant__ int factor;\n' >tables/factor.h
printf '#include "factor.h"\n' >tables/other.cu
cat >tables/main.cu <<'END'
#define OWNER
#include "factor.h"
__global__ void show() { printf("%d\n", factor); }
int main() { int six = 6; cudaMemcpyToSymbol(factor, &six, sizeof six); show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
END
"$CUDA2CL" translate tables -o second
cmake -S second -B again -G Ninja >/dev/null && cmake --build again >/dev/null
again/main | diff - <(echo 6)
