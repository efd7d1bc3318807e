# Quick runs of the generators. docs/warps.md has the commands for long ones.
set(differential python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/differential.py")
add_project_test(differential programs ${differential} programs --count 10)
add_project_test(differential kernels ${differential} kernels --count 4)
add_project_test(differential classes ${differential} classes --count 30)
