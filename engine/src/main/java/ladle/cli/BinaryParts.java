package ladle.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.binary.Caches;
import ladle.binary.Fit;
import ladle.binary.Pusher;
import ladle.binary.Scratch;
import ladle.binary.SigningKey;
import ladle.binary.TrustedKeys;
import ladle.binary.place.Place;
import ladle.host.HostFacts;
import ladle.host.Sharing;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.settings.BinarySettings;
import ladle.settings.Settings;
import ladle.store.Layers;

/** Turns the settings for binaries into caches and pushers. */
record BinaryParts(Settings settings, Map<String, String> environment, Sharing sharing) {
  boolean hasCaches() {
    boolean any = !settings.get(BinarySettings.CACHES).isEmpty();
    if (!any && settings.get(BinarySettings.ONLY)) {
      throw Failure.request("--binary-only needs a cache").withFix("add --binary-cache PLACE");
    }
    return any;
  }

  Caches caches(HostFacts host, Events events) {
    Path keys =
        settings
            .get(BinarySettings.TRUSTED_KEYS)
            .orElseThrow(
                () ->
                    Failure.request("no binary is taken on trust")
                        .withFix(
                            "add --trusted-keys FILE, with a name and a public key on each line"));
    List<Place> places = settings.get(BinarySettings.CACHES).stream().map(this::place).toList();
    return new Caches(places, TrustedKeys.read(keys), new Fit(host), scratch(), events);
  }

  Pusher pusher(String place, Layers layers) {
    Path key =
        settings
            .get(BinarySettings.KEY)
            .orElseThrow(
                () ->
                    Failure.request("what is pushed must be signed")
                        .withFix("add --key FILE; ssh-keygen -t ed25519 -N '' -f FILE makes one"));
    return new Pusher(place(place), new SigningKey(key), layers, scratch());
  }

  Scratch scratch() {
    return new Scratch(settings.layout().build(), sharing);
  }

  private Place place(String typed) {
    return Place.of(typed, environment, sharing);
  }
}
