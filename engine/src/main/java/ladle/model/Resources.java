package ladle.model;

/** What a recipe expects its build to need; 0 means that it does not say. */
public record Resources(int cores, int memoryMegabytes, int diskMegabytes, int minutes, int gpus) {
  public static final Resources UNKNOWN = new Resources(0, 0, 0, 0, 0);
}
