#!/bin/sh
# Takes the arguments of Intel's offline installers, and makes the layout of oneAPI 2024 around the host's GCC.
# Under a name with "old" in it, the layout is that of 2021 to 2023.
set -eu
case "$*" in '-a --action install --silent --eula accept --install-dir '*) cd "$8" ;; *) exit 2 ;; esac

product() { mkdir -p "$1/2024.2" && ln -sfn 2024.2 "$1/latest" && cd "$1/2024.2"; }
files() { for file; do mkdir -p "$(dirname "$file")" && : >>"$file"; done; }
program() { files "$1" && printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }

case ${0##*/} in
cpp*)
  (product tbb && files include/tbb.h lib/intel64/gcc4.8/libtbb.so)
  product compiler
  files lib/libintelocl.so
  for name in dpcpp icx icpx; do program "bin/$name" 'exec /usr/bin/gcc "$@"'; done
  ;;
fortran*)
  product compiler
  for name in ifort ifx; do program "bin/$name" "echo $name"; done
  ;;
mpi*)
  product mpi
  files lib/libmpi.so lib/libmpi.a libfabric/lib/prov/libtcp-fi.so opt/mpi/test/test.c opt/mpi/binding/f08/Makefile
  for name in mpi mpicxx mpif mpio mpiof; do files "include/$name.h"; done
  for name in mpi mpi_base mpi_constants mpi_sizeofs mpi_f08; do files "include/mpi/$name.mod"; done
  for name in mpiicc mpiicpc mpiifort; do program "bin/$name" true; done
  # shellcheck disable=SC2016
  program bin/mpicc 'cc=${1#-cc=}; shift; exec "$cc" "$@"'
  program bin/mpirun 'shift 2; exec "$@"'
  echo 'int main(void) { return 0; }' >opt/mpi/test/test.c
  cd opt/mpi/binding
  # shellcheck disable=SC2016
  echo 'all: ; mkdir -p include/$(NAME) && $(F90) >include/$(NAME)/mpi_f08.mod' >f08/Makefile
  tar -czf intel-mpi-binding-kit.tar.gz f08
  ;;
mkl*)
  (product compiler && files lib/libiomp5.so)
  product mkl
  files bin/mkl_link_tool include/mkl.h include/fftw/fftw3.h
  for name in core sequential gnu_thread intel_thread blacs_intelmpi_lp64 blacs_intelmpi_ilp64 scalapack_lp64 scalapack_ilp64; do
    files "lib/libmkl_$name.so"
  done
  ln -s ../lib lib/intel64
  files share/mkl/tools/builder/makefile
  cd share/mkl
  for name in blas cblas lapack; do echo "$name" >"tools/builder/${name}_example_list"; done
  # shellcheck disable=SC2016
  echo 'libintel64: ; cp $(export) $(name).so' >tools/builder/makefile
  while read -r folder library; do
    mkdir -p "interfaces/$folder"
    cat >"interfaces/$folder/makefile" <<END
upper = \$(PRECISION:MKL_%=%)
lower = \$(shell echo \$(upper) | tr A-Z a-z)
libintel64: ; touch object && ls \$(MKLROOT)/include/mkl.h && echo \$(CFLAGS) >\$(INSTALL_DIR)/lib${folder}_$library.a
END
  done <<'END'
fftw2xc $(lower)_$(compiler)
fftw2xf $(lower)_$(compiler)
fftw3xc $(compiler)
fftw3xf $(compiler)
fftw2x_cdft $(upper)_$(interface)
fftw3x_cdft $(interface)
END
  ;;
esac

case ${0##*/} in
cpp-old*)
  files linux/compiler/lib/intel64_lin/libimf.so
  mv bin lib linux
  for name in icc icpc; do program "linux/bin/intel64/$name" 'exec /usr/bin/gcc "$@"'; done
  ;;
fortran-old*)
  mv bin/ifx linux/bin
  mv bin/ifort linux/bin/intel64
  ;;
mpi-old*)
  cd ../../..
  mkdir lib/release
  mv lib/libmpi.* lib/release
  mv include/mpi/* include
  mv opt/mpi/* .
  ;;
mkl-old*)
  mv tools interfaces ../..
  cd ../../../../compiler/latest
  files linux/compiler/lib/intel64_lin/libiomp5.so
  rm -r lib
  ;;
esac
