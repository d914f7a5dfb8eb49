#include <fftw3.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  double in[4] = {1, 2, 3, 4};
  fftw_complex out[3];
  fftw_execute(fftw_plan_dft_r2c_1d(4, in, out, FFTW_ESTIMATE));
  for (int i = 0; i < 3; i++) printf("%ld%+ldi ", lround(out[i][0]), lround(out[i][1]));
  puts("");
  return 0;
}
