# A process may exit with work in flight, launch from its static destructors, and fork.
"$CUDA2CL" nvcc "$SOURCE_DIR/tests/inputs/process/endings.cu" -o program
export POCL_WORK_GROUP_SPECIALIZATION=1

# The caches start empty, so that the driver is compiling when it matters.
run_cold() {
    CUDA2CL_CACHE_DIR=$PWD/$1 POCL_CACHE_DIR=$PWD/$1 expect_status 0 timeout 120 ./program "$1"
    diff -u - out
}

run_cold in_flight <<<"done"
run_cold from_thread <<<"done"
run_cold endless <<<"done"
run_cold first_use <<'TEXT'
done
global: 2 cudaSuccess
TEXT
run_cold destructors <<'TEXT'
main: 1 cudaSuccess
done
owner: 3 cudaSuccess
global: 2 cudaSuccess
TEXT
# LeakSanitizer cannot follow a fork with threads.
ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 run_cold fork <<'TEXT'
before any use: 1 cudaSuccess
child: 0
child: 0
errors: 3 3 3 3 3
child: 0
done
TEXT
