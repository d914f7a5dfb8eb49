/* Prints a number that the new assembler put in a library. */
#include <stdio.h>

extern int answer;

int main(void) {
  printf("%d\n", answer);
  return 0;
}
