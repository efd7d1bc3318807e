// Programs include this part of libcu++ for want of <cuda/std/algorithm> in older releases.
#include <cuda/std/algorithm>
