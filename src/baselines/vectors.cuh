// Wide moves between memory and register arrays.
#pragma once

template <class Vector, class T>
__device__ __forceinline__ void get4(T *registers, const T *memory) {
  Vector v = *reinterpret_cast<const Vector *>(memory);
  registers[0] = v.x;
  registers[1] = v.y;
  registers[2] = v.z;
  registers[3] = v.w;
}

template <class Vector, class T>
__device__ __forceinline__ void put4(T *memory, const T *registers) {
  Vector v = {registers[0], registers[1], registers[2], registers[3]};
  *reinterpret_cast<Vector *>(memory) = v;
}

__device__ __forceinline__ void get2(float *registers, const float *memory) {
  float2 v = *reinterpret_cast<const float2 *>(memory);
  registers[0] = v.x;
  registers[1] = v.y;
}
