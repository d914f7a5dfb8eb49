/* Writes a compressed netCDF-4 file, which goes through HDF5, for ncdump to read. */
#include <netcdf.h>

int main(void) {
  int squares[4] = {1, 4, 9, 16}, file, dimension, variable;
  return nc_create("squares.nc", NC_NETCDF4, &file) || nc_def_dim(file, "n", 4, &dimension) ||
         nc_def_var(file, "squares", NC_INT, 1, &dimension, &variable) ||
         nc_def_var_deflate(file, variable, 0, 1, 6) || nc_put_var_int(file, variable, squares) ||
         nc_close(file);
}
