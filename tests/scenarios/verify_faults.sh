# Faults that are planted in the examples' ports are caught, and located in the CUDA source.
cp -r "$SOURCE_DIR"/examples/{saxpy,matmul,pipeline,reduction} .
export CMAKE_BUILD_TYPE=None CMAKE_GENERATOR=Ninja
expect_status 0 "$CUDA2CL" translate saxpy matmul pipeline reduction -o port
cp -r port pristine
expect_status 0 cmake -S port -B build

# plant FILE SED-SCRIPT OPTIONS...: builds the example with that edit alone, and expects a finding.
plant() {
    local name=${1%%/*}
    for file in "$name"/main.cu.{cl,cpp}; do
        cmp -s "pristine/$file" "port/$file" || cp "pristine/$file" "port/$file"
    done
    sed -i "$2" "port/$1"
    ! cmp -s "pristine/$1" "port/$1" || fail "'$2' changes nothing in $1"
    expect_status 0 cmake --build build -j 2 --target "$name"
    expect_status 1 "$CUDA2CL" verify "$name/main.cu" --port-exe "build/$name" \
        --against "$name/reference.c2cl" "${@:3}"
}
cause='saxpy/main.cu:4: first cause:'

plant saxpy/main.cu.cl 's/a \* x\[i\]/a * x[i ^ 1]/' --runs 0
expect_text "$cause argument y of saxpy, after launch 1: element 0 (float) is 2, but 1 with CUDA"
expect_text "1024 of 1024 elements differ"

plant saxpy/main.cu.cl 's/+ y\[i\];/+ (i == 33 ? NAN : y[i]);/' --runs 0 --abs-tolerance 1e9
expect_text "$cause argument y of saxpy, after launch 1: element 33 (float) is nan, but 39 with"

plant saxpy/main.cu.cpp '/c2clPushLaunch/d'
expect_text "first cause: launch 1 of saxpy is missing: the port makes 0, and CUDA 1"
plant pipeline/main.cu.cpp 's/(c2clPushLaunch/if (chunk != 2) &/' --runs 0
expect_text "pipeline/main.cu:9: first cause: launch 3 of scramble is missing: the port makes 7"

plant saxpy/main.cu.cl 's/y\[i\] = /y[i + ((long)n << 36)] = /'
expect_text "$cause the port"
expect_text " in launch 1 of saxpy"
plant saxpy/main.cu.cpp 's/c2clFree(device_x);/abort();/'
expect_text "$cause the port crashed (Aborted) on the host, after launch 1 of saxpy"

plant saxpy/main.cu.cl 's/if (i < n)/while (((volatile global float *)y)[i] > 0)/' --timeout 4
expect_text "$cause the port was stopped at the time limit of 4 s in launch 1 of saxpy"
expect_status 1 "$CUDA2CL" verify --port-exe "$(command -v yes)" --against saxpy/reference.c2cl
expect_text "the port printed over 256 MiB and was stopped"

plant reduction/main.cu.cl '/barrier(.*GLOBAL/d' --runs 0
expect_text "reduction/main.cu:18: first cause: argument sums of block_sums, after launch 1"
# PoCL puts barriers of its own into loops, so here only the sanitizer sees the fault.
plant matmul/main.cu.cl '/both tiles are complete/d' --runs 0 --sanitize
grep -E '^matmul/main.cu:(22|18): error: Read-write data race .* matmul/main.cu:(18|22);' out ||
    fail "the race is not located: $(cat out)"

# One wrong element, through --port, and in each report.
cp pristine/saxpy/main.cu.cpp port/saxpy
sed 's/+ y\[i\];/+ y[i] + (i == 700 \&\& n < 2000);/' pristine/saxpy/main.cu.cl >port/saxpy/main.cu.cl
expect_status 1 "$CUDA2CL" verify saxpy/main.cu --port port --against saxpy/reference.c2cl \
    --runs 1 --json report.json --junit report.xml --html report.html
expect_text "$cause argument y of saxpy, after launch 1: element 700 (float) is 702, but 701 with"
expect_text "1 of 1024 elements differ"
expect_text "* The times come from different devices."
python3 - <<'PYTHON'
import html, json, re
import xml.etree.ElementTree as xml

report = json.load(open("report.json"))
assert (report["verdict"], report["passed"], report["same_device"]) == ("MISMATCH", False, False)
expected = {"file": "saxpy/main.cu", "line": 4, "kernel": "saxpy", "launch": 1, "argument": "y",
            "index": 700, "cuda": "701", "port": "702", "differing": 1}
assert expected.items() <= report["findings"][0].items(), report["findings"][0]
assert report["seconds"]["kernels"][0]["port"]["median"] > 0
assert report["seconds"]["bound_by"] in ("kernels", "transfers", "launches")

suite = xml.parse("report.xml").find("testsuite")
failed = [case.get("name") for case in suite.iter("testcase") if case.find("failure") is not None]
assert failed == ["launch buffers", "copies back"] and suite.get("failures") == "2", failed

page = open("report.html").read()
assert not re.search(r"<script|<link|src=|url\(", page)
assert "n < 2000" not in page
for part in "__global__ void saxpy", "(i == 700 && n < 2000)", 'class="bar port"', "element 700":
    assert part in html.unescape(page), part
PYTHON
