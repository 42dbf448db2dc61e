// What an object file needs to print, and a `main` that calls the program's.
#include <stdio.h>

void printI64(long long number) { printf("%lld", number); }
void printU64(unsigned long long number) { printf("%llu", number); }
void printF64(double number) { printf("%g", number); }
void printString(const char *text) { fputs(text, stdout); }
void printOpen(void) { printString("( "); }
void printClose(void) { printString(" )"); }
void printComma(void) { printString(", "); }
void printNewline(void) { printString("\n"); }

void _mlir_ciface_main(void);

int main(void) { _mlir_ciface_main(); }
