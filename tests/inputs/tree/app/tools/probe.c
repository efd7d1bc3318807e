#include "../../common/report.h"
#include <cuda_runtime_api.h>

int main(void) {
    report("success", cudaSuccess);
    return 0;
}
