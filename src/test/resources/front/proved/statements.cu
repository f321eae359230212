__global__ void k(const int *x, int *y) {
  if (threadIdx.x > 0) return;
CASE
}
void spec(const int *x, int *y) {
  y[0] = x[0] + x[1] + x[2] + x[3];
}
// case: loops
int sum = 0, i = 0;
do sum += x[i]; while (++i < 1);
while (true) { if (i == 2) break; sum += x[i++]; }
#pragma unroll 2
for (int j = 0, m = 3; j < 4; j++, m--) { if (j < 2) continue; sum += x[3 - m]; }
*y = sum;
// case: an else goes with the nearest if
y[0] = x[0] + x[1] + x[2];
if (true) if (false) y[0] = 0; else y[0] += x[3];
// case: cases fall through
int sum = 0;
switch (blockIdx.x + 1) {
  case 0: sum = 99;
  case 1: sum += x[0] + x[1];
  default: sum += x[2] + x[3]; break;
  case 2: sum = 0;
}
y[0] = sum;
// case: an arrow is no lambda
const int4 *p = reinterpret_cast<const int4 *>(x);
int2 v = make_int2(p->x + p->y, (*p).z);
v.y += p[0].w;
y[0] = v.x + v.y;
// case: pointers into arrays
int t[2][2] = {{x[0], x[1]}, {x[2], __ldg(x + 3)}};
int (*row)[2] = t + 1, *p = &t[0][0], first = *p++;
int &last = (*row)[1];
y[0] = first + *p + **row + last;
// case: shared memory with an alignment
__shared__ __align__(16) int s[4];
*(int4 *)s = *(const int4 *)x;
y[0] = s[0] + s[1] + s[2] + s[3];
// case: compound assignment converts back
unsigned char c = 200;
c += 57;
bool b = 0;
b |= 2;
int i = 7;
i *= 0.5;
y[0] = x[0] + x[c] + x[b + b] + x[i];
// case: bit intrinsics
y[0] = x[min(0, 5)] + x[__brev(0x80000000)] + x[__popc(0x11)] + x[__byte_perm(0x300, 0, 0x4441)];
// case: an assignment as the last operand of a choice
int a = x[0] + x[1], b = 0;
threadIdx.x ? a = 0 : b = x[2] + x[3];
y[0] = a + b;
