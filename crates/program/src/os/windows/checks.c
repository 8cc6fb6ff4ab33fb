/* Stands in for the sanitizers' library, which MinGW lacks. It reports in their words, so that one
   reader serves both. It is compiled as C or as C++, whichever the program is. */
/* NOLINTBEGIN(bugprone-signal-handler): only abort raises the signal, and in its own thread. */
#define WIN32_LEAN_AND_MEAN
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What the compiler tells a handler. A type's `info` is its signedness, then the log of its bits. */
typedef struct { unsigned short kind, info; char name[1]; } Type;
typedef struct { const char *file; unsigned line, column; const Type *first, *second; } Site;

static void end(void) {
    fflush(stderr);
    TerminateProcess(GetCurrentProcess(), 1);
}

/* A value that is wider than a pointer comes by its address, and any other in the pointer itself. */
static long long value(const Type *type, void *passed) {
    unsigned width = 1U << (type->info >> 1);
    ULONG64 bits = (UINT_PTR)passed;
    if (width > 8 * sizeof passed) return *(const long long *)passed;
    return type->info & 1 ? (long long)(bits << (64 - width)) >> (64 - width) : (long long)bits;
}

/* Each handler has an `at`. GCC knows their signatures, in which every parameter is a `void *`. */
#define SITE ((const Site *)at)
#define FAIL(format, ...) \
    (fprintf(stderr, "\n%s:%u:%u: runtime error: " format "\n", SITE->file, SITE->line, SITE->column, __VA_ARGS__), end())

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these by name. */
#define ARITHMETIC(operation, sign) \
    void __ubsan_handle_##operation##_overflow(void *at, void *left, void *right) { \
        FAIL("signed integer overflow: %lld " sign " %lld cannot be represented in type %s", \
             value(SITE->first, left), value(SITE->first, right), SITE->first->name); \
    }
ARITHMETIC(add, "+")
ARITHMETIC(sub, "-")
ARITHMETIC(mul, "*")
ARITHMETIC(divrem, "/")

void __ubsan_handle_negate_overflow(void *at, void *operand) {
    FAIL("signed integer overflow: -(%lld) cannot be represented in type %s",
         value(SITE->first, operand), SITE->first->name);
}

void __ubsan_handle_out_of_bounds(void *at, void *index) {
    FAIL("index %lld out of bounds for type %s", value(SITE->second, index), SITE->first->name);
}

/* It is called for `1 << 31` too, which every judge accepts. */
void __ubsan_handle_shift_out_of_bounds(void *at, void *base, void *exponent) {
    long long bits = value(SITE->second, exponent);
    (void)base;
    if (bits < 0 || bits >= 1 << (SITE->first->info >> 1))
        FAIL("shift exponent %lld does not suit the type %s", bits, SITE->first->name);
}

void __ubsan_handle_missing_return(void *at) {
    FAIL("%s", "execution reached the end of a value-returning function");
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* addr2line comes with the compiler. It takes offsets into the code, which starts a page in. */
static void print_stack(void) {
    char program[MAX_PATH];
    void *frames[60];
    FILE *lookup;
    int i, count = CaptureStackBackTrace(0, 60, frames, NULL);
    const char *options = getenv("UBSAN_OPTIONS"), *code = (char *)GetModuleHandle(NULL) + 0x1000;
    if (!options || !strstr(options, "symbolize=1")) return;
    GetModuleFileNameA(NULL, program, MAX_PATH);
    SetEnvironmentVariableA("PROGRAM", program);
    fflush(stderr);
    lookup = _popen("addr2line -s -f -p -j .text -e \"%PROGRAM%\" >&2", "w");
    if (!lookup) return;
    /* A caller's address is the one after its call. */
    for (i = 0; i < count; i++) fprintf(lookup, "%lx\n", (long)((char *)frames[i] - 1 - code));
    _pclose(lookup);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION: fputs("\nSanitizer: SEGV\n", stderr); break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO: fputs("\nSanitizer: FPE\n", stderr); break;
    case EXCEPTION_STACK_OVERFLOW: fputs("\nSanitizer: stack-overflow\n", stderr); break;
    default: return EXCEPTION_CONTINUE_SEARCH;
    }
    print_stack();
    end();
    return 0;
}

/* The library's debug mode also aborts for what judges accept, so there only a known message counts. */
static void on_abort(int number) {
    (void)number;
#ifndef _GLIBCXX_DEBUG
    fputs("\nSanitizer: ABRT\n", stderr);
#endif
    print_stack();
    end();
}

__attribute__((constructor(101))) static void start(void) {
    ULONG room_for_the_handler = 1 << 16;
    SetThreadStackGuarantee(&room_for_the_handler);
    AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
}

#ifdef __cplusplus
}
#endif
/* NOLINTEND(bugprone-signal-handler) */
