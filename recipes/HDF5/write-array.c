/* Writes a compressed array for h5dump to read. */
#include <hdf5.h>

int main(void) {
  int squares[4] = {1, 4, 9, 16};
  hsize_t size = 4;
  hid_t file = H5Fcreate("squares.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  if (H5Pset_chunk(layout, 1, &size) < 0 || H5Pset_deflate(layout, 6) < 0) return 1;
  hid_t space = H5Screate_simple(1, &size, NULL);
  hid_t array = H5Dcreate2(file, "squares", H5T_NATIVE_INT, space, H5P_DEFAULT, layout, H5P_DEFAULT);
  if (H5Dwrite(array, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, squares) < 0) return 1;
  return H5Dclose(array) < 0 || H5Fclose(file) < 0;
}
