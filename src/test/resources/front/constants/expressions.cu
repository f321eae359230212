__global__ void k() {
CASE
}
// case: a cast before a sign is no subtraction
constexpr int x = 1;
static_assert((unsigned)-x == 4294967295u && (uint8_t)-x == 255 && (x) - x == 0);
static_assert((long)+x == 1 && (int)~x == -2 && (bool)!x == false);
// case: a comma in parentheses is no lambda
constexpr int b = 1, c = 2;
static_assert((b, c) == 2);
// case: precedence
static_assert((1 | 2 ^ 3 & 4 == 4) == 3 && 1 << 2 + 1 == 8 && 64 >> 1 >> 2 == 8);
static_assert((3 > 2 > 1) == 0 && (1 < 2 << 1) == 1 && (8 >> 1 > 3) == 1 && 7 - 2 - 1 == 4);
static_assert((0 ? 1 : 0 ? 2 : 3) == 3 && (1 ? 0 ? 4 : 5 : 6) == 5 && - -3 == 3);
static_assert((not 0 and (5 xor 1) == 4) or false);
// case: Java's keywords are names
constexpr int final = 1, native = 2, byte = 3, in = 4, null = 5, instanceof = 6, _ = 7, var = 8;
static_assert(final + native + byte + in + null + instanceof + _ + var == 36);
// case: literals
static_assert(010 == 8 && 0b101 == 5 && 0XfF == 255 && 1'000 == 1000 && 'a' == 97 && '\n' == 10);
static_assert(sizeof(0x80000000) == 4 && sizeof(2147483648) == 8 && sizeof(1ULL) == 8);
static_assert(-0x80000000 > 0 && -2147483648 < 0 && '\xff' == -1);
static_assert(0x1p-1 == .5 && 1e2f == 100 && 0.1f != 0.1 && sizeof(1.f) == 4);
// case: the usual conversions
static_assert(!(-1 < 1u) && -1l < 1u && !(-1ll < 1ul) && (uint8_t)200 + (uint8_t)100 == 300);
static_assert(~(uint16_t)0 == -1 && (int8_t)200 == -56 && (bool)256 && true + true == 2);
static_assert((true ? -1 : 1u) > 0 && sizeof((char)1 << 1ll) == 4 && sizeof(1 + 1.f) == 4);
// case: division and shifts
static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 0x80000000 >> 31 == 1);
static_assert(~0ull / 2 == 9223372036854775807 && (int)-2.9 == -2 && int(2.9f) == 2);
// case: sizes and alignments
int a[3][5];
struct P { char c; double d; short s; };
static_assert(sizeof a / sizeof a[0] == 3 && sizeof(a[0]) == 20 && sizeof(int (*)[5]) == 8);
static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(uint4) == 16);
static_assert(sizeof(P) == 24 && alignof(uchar2) == 2);
// case: a star belongs to one declarator
char *p, q, *r[3];
static_assert(sizeof p == 8 && sizeof q == 1 && sizeof r == 24);
// case: aliases, enums and tables
typedef unsigned short row[4];
using word = unsigned long long;
enum { A, B = 5, C };
constexpr int t[][2] = {{1, 2}, {3}, 5, 6};
static_assert(sizeof(row) == 8 && sizeof(word) == 8 && C == 6);
static_assert(sizeof t == 24 && t[1][1] == 0 && t[2][1] == 6);
// case: built-in constants
static_assert(FULL_MASK == 0xffffffffu && FULL_MASK > 0 && warpSize == 32 && INT_MIN < -INT_MAX);
// case: the macros for constants of a fixed width
static_assert(UINT64_C(1) << 63 > 0 && UINT32_C(0) - 1 == 0xffffffff && sizeof(INT64_C(1)) == 8);
