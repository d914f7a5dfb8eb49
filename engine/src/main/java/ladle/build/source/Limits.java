package ladle.build.source;

/** The most that one archive may hold. */
record Limits(long entries, long bytes) {
  static final Limits USUAL = new Limits(2_000_000, 100_000_000_000L);
}
