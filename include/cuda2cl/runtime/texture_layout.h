/* What a texture or surface handle points to. The runtime writes it and kernels read it. */
#ifndef CUDA2CL_RUNTIME_TEXTURE_LAYOUT_H
#define CUDA2CL_RUNTIME_TEXTURE_LAYOUT_H

typedef struct __attribute__((aligned(16))) c2clTextureLayout {
    unsigned long long texels; /* their device address */
    unsigned long long pitch;  /* in bytes; a slice or layer is `size[1]` rows */
    int size[3];
    int format;     /* a c2clChannelFormatKind */
    int address[3]; /* a c2clTextureAddressMode */
    int is_filtered;
    float scale[3];   /* from a coordinate to texels: `size` if coordinates are normalised, or 1 */
    int is_converted; /* texels are not read as they are stored */
    int channels, channel_size;
    int is_normalized_read, unused;
    float border[4];
} c2clTextureLayout;

#endif
