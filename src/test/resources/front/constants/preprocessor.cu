__global__ void k() {
CASE
}
// case: macros are text
#define SUM 1 + 2
#define SQUARE(x) x * x
#define NOT_A_FUNCTION (x)
constexpr int x = 4;
static_assert(SUM * 3 == 7 && SQUARE(1 + 2) == 5 && NOT_A_FUNCTION == 4);
// case: a macro does not expand inside itself
constexpr int a = 1, f = 5;
#define a (a + 1)
#define f(x) (x + f)
static_assert(a == 2 && f(f(1)) == 11 && f == 5);
// case: pasting and variable arguments
#define GLUE(a, b) a##b
#define JOIN(a, b) GLUE(a, b)
#define WIDTH 4
#define THIRD(a, b, c, ...) c
#define COUNT(...) THIRD(__VA_ARGS__, 2, 1, 0)
static_assert(sizeof(JOIN(float, WIDTH)) == 16 && GLUE(1, 2) == 12 && GLUE(, 3) == 3);
static_assert(COUNT(p) == 1 && COUNT((p, q), r) == 2);
// case: branches
#if defined(__CUDACC__) && !defined NOTHING && NOTHING == 0 && 1 << 40 > 0 && -1 > 0u
#  if 0
     don't read this: #error
#  elif 2 > 1
#    define R 1
#  elif 1 / 0
#  else
#    define R 2
#  endif
#endif
static_assert(R == 1);
// case: undefining
#define R 1
#undef R
#ifndef R
#define R 2
#endif
static_assert(R == 2);
// case: definitions on the command line
//$ -D K=2+3
//$ -D FLAG
//$ -D TWICE(x)=2*(x)
//$ -D __CUDA_ARCH__=900
#if __CUDA_ARCH__ >= 800
static_assert(K == 5 && FLAG == 1 && TWICE(4) == 8);
#endif
// case: a macro of the toolchain needs no value where it cannot matter
#if defined(USE_ASYNC) && CUDART_VERSION >= 11000 || defined(__clang__) && __clang_major__ > 9
#elif 1 || defined(__CUDA_ARCH__)
static_assert(true);
#endif
// case: the headers that nvcc always includes have defined their macros
#ifndef M_PI
#define M_PI 3.14
#endif
#if INT_MAX > 32767 && CHAR_BIT == 8 && INT_MIN < 0 && UINT_MAX > 0
static_assert(M_PI > 3.141);
#endif
// case: the user's FULL_MASK wins
#ifndef FULL_MASK
#define FULL_MASK 0xffff
#endif
static_assert(FULL_MASK == 65535);
// case: continued lines
#define LONG 1 + \
  2
// This comment goes on, größer, 日本語: \
#undef LONG
static_assert(LO\
NG	==	3);
// case: a backslash continues its line past blanks
#define LONG 1 + \ 	
  2
// So does this one: \ 
#undef LONG
static_assert(LONG == 3);
