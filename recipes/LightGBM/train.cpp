// Learns to tell small numbers from large ones on the device that the argument names.
#include <LightGBM/c_api.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

static void must(int status) {
  if (status != 0) {
    std::puts(LGBM_GetLastError());
    std::exit(1);
  }
}

int main(int, char** argv) {
  const int rows = 200;
  double values[rows];
  float labels[rows];
  for (int row = 0; row < rows; row++) {
    values[row] = row;
    labels[row] = row >= rows / 2;
  }
  const std::string settings = std::string("objective=binary num_threads=1 verbosity=-1 device_type=") + argv[1];

  DatasetHandle data;
  BoosterHandle booster;
  must(LGBM_DatasetCreateFromMat(values, C_API_DTYPE_FLOAT64, rows, 1, 1, settings.c_str(), nullptr, &data));
  must(LGBM_DatasetSetField(data, "label", labels, rows, C_API_DTYPE_FLOAT32));
  must(LGBM_BoosterCreate(data, settings.c_str(), &booster));
  for (int round = 0, finished = 0; round < 20 && !finished; round++) {
    must(LGBM_BoosterUpdateOneIter(booster, &finished));
  }

  const double questions[] = {10, 190};
  double answers[2];
  int64_t count;
  must(LGBM_BoosterPredictForMat(booster, questions, C_API_DTYPE_FLOAT64, 2, 1, 1, C_API_PREDICT_NORMAL, 0, -1, "", &count, answers));
  std::printf("low %ld high %ld\n", std::lround(answers[0]), std::lround(answers[1]));
}
