/* A C or C++ driver includes this header to get the student's file, whose output goes to stderr. */

/* PRELUDE */

/* SAVE MACROS */
#define main judge_unused_main
#include "/* ENTRY */"
#undef main
/* RESTORE MACROS */

#include <stdio.h>

static FILE *judge_answer;

/* Declared by symbol, since <unistd.h> would reserve common names such as `link` and `pause`. */
int judge_dup(int) __asm__("dup");
int judge_dup2(int, int) __asm__("dup2");

__attribute__((constructor(101))) static void judge_redirect_output(void) {
    judge_answer = fdopen(judge_dup(1), "w");
    judge_dup2(2, 1);
}

#ifdef __cplusplus
#include <cstdio>
#include <iostream>

struct JudgeAnswerBuffer : std::streambuf {
    int_type overflow(int_type symbol) override { return fputc(symbol, judge_answer); }
};

namespace std {
static ostream judge_cout(new JudgeAnswerBuffer);
}

#define cout judge_cout
#endif

#undef stdout
#undef printf
#undef putchar
#define stdout judge_answer
#define printf(...) fprintf(judge_answer, __VA_ARGS__)
#define puts(line) fprintf(judge_answer, "%s\n", line)
#define putchar(symbol) fputc(symbol, judge_answer)
