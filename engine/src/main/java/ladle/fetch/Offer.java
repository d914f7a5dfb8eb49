package ladle.fetch;

/**
 * One way to get a file.
 *
 * @param origin the kind of place, for the receipt
 * @param address the place itself, for messages
 * @param secondGuess whether it is worth trying only if the offer before it found no such file
 */
record Offer(String origin, String address, Transfer transfer, boolean secondGuess) {
  static final String UPSTREAM = "upstream";
  static final String MIRROR = "mirror";
  static final String DEBIAN = "Debian";

  Offer(String origin, String address, Transfer transfer) {
    this(origin, address, transfer, false);
  }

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
