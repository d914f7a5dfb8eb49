package ladle.fetch;

/**
 * One way to get a file.
 *
 * @param origin the kind of place, for the receipt
 * @param address the place itself, for messages
 */
record Offer(String origin, String address, Transfer transfer) {
  /** Fills the file, or goes on filling it. */
  interface Transfer {
    void into(Partial file) throws Unavailable;
  }

  static Offer refused(String origin, String address, String reason) {
    return new Offer(
        origin,
        address,
        file -> {
          throw new Unavailable(reason);
        });
  }
}
