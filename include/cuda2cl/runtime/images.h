/* The frame of an image, which is what `nvcc -ptx`, `-cubin` and `-fatbin` write and cuModuleLoad
   loads. Its first line has the mark, the version, and the body's length and c2cl_text_number. */
#ifndef CUDA2CL_RUNTIME_IMAGES_H
#define CUDA2CL_RUNTIME_IMAGES_H

#define C2CL_IMAGE_MARK "// cuda2cl image "
#define C2CL_IMAGE_VERSION 1

/* For NVRTC, a line after the body names what each pointer with the annotation points to. */
#define C2CL_NAME_ANNOTATION "c2cl_name_expression"
#define C2CL_LOWERED_NAME "// lowered name: "

/* FNV-1a. */
static inline unsigned long long c2cl_text_number(const char *text) {
    unsigned long long hash = 0xcbf29ce484222325ULL;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3ULL;
    return hash;
}

#endif
