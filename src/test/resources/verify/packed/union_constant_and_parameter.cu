// expect: proved
typedef union { uint2 vector; unsigned char bytes[8]; } Bytes;

void spec(const Bytes *x, unsigned *y) { y[0] = (x[1].vector.y >> 8 & 255) + 0x3f800000; }

// swizzle: block(1)
// swizzle: grid(1)
__global__ void kernel(const Bytes *x, unsigned *y) {
  const union { float real; unsigned bits; } one = {1.0f};
  Bytes copy = x[1];
  y[0] = copy.bytes[5] + one.bits;
}
