/* Needs no header and no library, so it compiles for any GPU. */
void scale(float *values, int index, float factor) { values[index] *= factor; }
