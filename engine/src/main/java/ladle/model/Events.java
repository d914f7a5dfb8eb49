package ladle.model;

/** Hears events, from any thread. */
@FunctionalInterface
public interface Events {
  Events IGNORED = event -> {};

  void emit(Event event);

  default void notice(String text) {
    emit(new Event.Notice(text));
  }

  default void warn(String text) {
    emit(new Event.Warning(text));
  }

  @Internal
  default void error(Failure failure) {
    emit(new Event.PartFailed(failure));
  }
}
