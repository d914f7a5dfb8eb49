package ladle.cli;

import ladle.host.Sharing;
import ladle.settings.Settings;
import ladle.settings.StoreSettings;
import ladle.store.Store;

/** Makes the store from the settings. */
final class StoreWiring {
  private StoreWiring() {}

  static Store store(Wiring wiring) {
    return new Store(
        wiring.layout(),
        sharing(wiring),
        wiring.settings().get(StoreSettings.READ_ONLY),
        wiring.events());
  }

  static Sharing sharing(Wiring wiring) {
    Settings settings = wiring.settings();
    return new Sharing(
        Integer.parseInt(settings.get(StoreSettings.UMASK), 8), settings.get(StoreSettings.GROUP));
  }
}
