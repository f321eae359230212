CASE
// case: a directive in the spec's file
//$ --spec spec.c
__global__ void k(int *y) {}
// file: spec.c
#pragma swizzle block(32)
void spec(int *y) {}
//| spec.c:1:9: error: a directive goes before its kernel, not in the spec's file
//| #pragma swizzle block(32)
//|         ^
// case: a barrier of the grid
__global__ void k() { cooperative_groups::this_grid().sync(); }
//| case.cu:1:55: error: the member function 'sync' of 'grid_group' is not supported
//| __global__ void k() { cooperative_groups::this_grid().sync(); }
//|                                                       ^
