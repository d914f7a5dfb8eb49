package ladle.model;

/** A maker of GPUs. */
public enum GpuVendor {
  NVIDIA,
  AMD
}
