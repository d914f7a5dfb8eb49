package ladle.recipes;

import java.util.Map;
import ladle.testing.SiteTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dry runs of the kinds of MPI, the numerical libraries and what stands on them. */
class ScienceKindsTest extends SiteTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          OpenMPI/5.0.7 | | | --with-prrte=internal --with-cuda=no --with-ofi=no --with-ucx=no | verbs
          OpenMPI/5.0.7 | PRRTE/3 | | /software/PRRTE/3 | bin/prterun
          OpenMPI/4.1.6 | UCX/1 | | --without-verbs | --with-prrte
          OpenMPI/4.1.6 | | configopts = '--with-libfabric=/opt' | bin/orterun | --with-ofi
          OpenMPI/5.0.7 | | mpi_tests = False | -o sum-f90 | mpirun -n
          MPICH/4.3.0 | UCX/1 | mpi_abi = True | --with-device=ch4:ucx | --with-cuda
          MPICH/4.3.0 | | | unset F90FLAGS | libmpi_abi
          OpenBLAS/0.3.29 | | | DYNAMIC_ARCH=1 TARGET=GENERIC | netlib
          OpenBLAS/0.3.20 | | enable_ilp64 = False | libs netlib shared | INTERFACE64
          OpenBLAS/0.3.29 | | buildopts = 'TARGET="ZEN"' | DYNAMIC_ARCH=1 TARGET=ZEN | GENERIC
          OpenBLAS/0.3.29 | | patches = [('large.tgz', '.')] | lib/libopenblas64_.so | large.tgz
          BLIS/1.1 | | | CC=gcc x86_64 | config.mk
          AOCL-BLAS/5.0 | | easyblock = 'EB_BLIS' | amdzen | lib/libblis.so
          FlexiBLAS/3.4.5 | OpenBLAS/1 AOCL-BLAS/1 | backends = ['OpenBLAS', 'AOCL-BLAS', 'imkl'] | -DEXTRA=OpenBLAS;AOCL_mt | mkl_core
          FlexiBLAS/3.4.5 | BLIS/1 | backends = ['BLIS', 'imkl'] | libflexiblas_imkl_gnu_thread.so | -Dimkl_LIBRARY
          FFTW/3.3.10 | | | --enable-quad-precision --enable-openmp | libfftw3q_mpi
          FFTW/3.3.10 | | use_avx2 = False | --enable-avx --enable-sse2 --enable-sse | --enable-avx2
          FFTW.MPI/3.3.10 | FFTW/1 | | expect file lib/libfftw3l_mpi.so | --enable-openmp
          ScaLAPACK/2.2.2 | OpenBLAS/1 | configopts = '-DBLAS_LIBRARIES=libflexiblas.so' | /lib/libopenblas.so | -DUSE
          HDF5/1.14.6 | Szip/2 | toolchainopts = {'usempi': True} | -lhdf5 -lsz | bin/h5cc
          HDF5/1.14.6 | | | --disable-parallel | OMPI_SKIP_MPICXX
          netCDF/4.9.2 | HDF5/1 PnetCDF/1 | | /HDF5/1/lib/libhdf5_hl.so | CURL_LIBRARY
          netCDF/4.9.3 | HDF5/1 | | /HDF5/1/lib/libhdf5.so | HDF5_HL_LIBRARY
          netCDF-Fortran/4.6.2 | | | -DgFortran | --with-pic
          HPL/2.3 | | | mpirun -n 4 ./xhpl | make install
          HPL/2.3 | | | SCALAPACK_STATIC_LIBS=libscalapack.a,libflexiblas.a,libgfortran.a | FFT_MT_
          HPL/2.3 | | toolchainopts = {'usempi': True} | FFT_SHARED_LIBS=libfftw3_mpi.so,libfftw3.so | OMPI_CC=mpicc
          HPCC/1.5.0 | | | TOPdir=../../.. | xhpl
          GROMACS/2025.2 | | toolchainopts = {'usempi': True} | expect file bin/gmx_mpi_d | -DGMX_GPU=CUDA
          GROMACS/2025.2 | CUDA/12 | | -DGMX_CUDA_TARGET_SM=80 | -DGMX_DOUBLE=ON
          GROMACS/2024.4 | PLUMED/2.9 | runtest = False | plumed-patch -p -e gromacs-2024.4 | make check
          GROMACS/2025.2 | | | -DGMX_SIMD=AVX2_256 | gmx_mpi
          GROMACS/2025.2 | | | lib/libnblib* | gmx_mpi
          GROMACS/2025.2 | | double_precision = False | make check | libnblib
          UCX-CUDA/1.18.0 | UCX/1 CUDA/12 | easyblock = 'EB_UCX_Plugins'; preconfigopts = 'touch NEWS &&' | touch NEWS | libuct_rocm
          ELPA/2025.01.002 | CUDA/12 | toolchainopts = {'openmp': True} | lib/libelpa_onenode_openmp.so | --enable-avx512
          METIS/5.1.0 | | configopts = ['', 'shared=1'] | make config shared=1 prefix= | --prefix
          ParMETIS/4.0.3 | | configopts = '-DSHARED=1' | lib/libparmetis.so | lib/libparmetis.a
          SCOTCH/7.0.4 | | toolchainopts = {'i8': True} | -DINTSIZE64 | -DSCOTCH_PTHREAD
          MUMPS/5.7.3 | SCOTCH/7 METIS/5 | | libseq/libmpiseq.a | -lptscotch
          MUMPS/5.8.1 | SCOTCH/7 ParMETIS/4 | toolchainopts = {'usempi': True} | -Dpord -Dptscotch -Dparmetis | mumps_root.h
          SuiteSparse/5.13.0 | METIS/5 | | MY_METIS_LIB= | BLA_VENDOR
          SuiteSparse/7.1.0 | | cmake_options = '-DBLA_VENDOR=Generic' | -DBLA_VENDOR=Generic | =FlexiBLAS
          SuiteSparse/7.1.0 | | | export JOBS= | AUTOCC
          Hypre/2.32.0 | CUDA/12 | | --with-gpu-arch=80 | libHYPRE.so
          SuperLU/6.0.1 | | | -DBLA_VENDOR=FlexiBLAS | TPL_PARMETIS_LIBRARIES
          PETSc/3.23.5 | SuiteSparse/7 Hypre/2 | shared_libs = 1 | lib/libspex.so | --with-suitesparse-dir
          SLEPc/3.23.2 | PETSc/3 ARPACK/3 | | --with-arpack=1 | --with-petsc
          """)
  void theCommandsFollowTheFile(
      String spec, @Nullable String needs, @Nullable String parameters, String has, String lacks) {
    new ScienceFiles(site)
        .dryRun(spec, needs, parameters, "x86_64", "zen3")
        .succeeds()
        .says(has)
        .doesNotSay(lacks, "cannot be built");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          OpenMPI/5.0.7 | PMIx/5 | | must share one libevent
          OpenMPI/3.1.6 | | | is for the versions
          MPICH/4.2.1 | | mpi_abi = True | needs MPICH 4.3
          FlexiBLAS/3.4.5 | ATLAS/3 | | no back end for ATLAS
          FFTW.MPI/3.3.10 | | | needs FFTW among its dependencies
          GROMACS/2025.2 | CUDA/12 | double_precision = True | no double precision on GPUs
          MUMPS/5.7.3 | METIS/5 | | needs SCOTCH
          imkl/2020.4.304 | | | the kind EB_imkl is for the versions 2021
          PETSc/3.23.5 | | sourceinstall = True | sourceinstall
          """)
  void whatCannotWorkIsRefusedBeforeTheBuild(
      String spec, @Nullable String needs, @Nullable String parameters, String reason) {
    String file = new ScienceFiles(site).write(spec, needs, parameters, Map.of("README", ""));

    site.ladle("install", file).isRefused().says(reason);
  }

  @ParameterizedTest
  @CsvSource({"aarch64, neoverse-n1, --enable-neon", "ppc64le, power9, --disable-altivec"})
  void fftwTakesTheTargetsVectorUnitAndHasNoQuadPrecisionThere(
      String arch, String cpu, String flag) {
    new ScienceFiles(site)
        .dryRun("FFTW/3.3.10", null, null, arch, cpu)
        .succeeds()
        .says(flag)
        .doesNotSay("quad", "--enable-sse");
  }

  @Test
  void openMpiUsesTheFabricThatThePolicyTakesFromTheHost() {
    ScienceFiles files = new ScienceFiles(site);
    site.write("policy.groovy", "useSystem 'GCCcore', 'UCX'");

    files
        .dryRun("OpenMPI/5.0.7", "UCX/1", null, "x86_64", "zen3")
        .succeeds()
        .says("--with-ucx=/usr");
  }
}
