LIBRARY_KERNEL fromLibrary(int *out) { out[2] = 9; }
