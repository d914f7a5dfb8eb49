package ladle.host.sandbox;

import ladle.model.Internal;

/**
 * What a sandbox is to be.
 *
 * @param ownNetwork whether it has a loopback of its own in place of the host's network
 * @param ownSharedMemory whether it has an empty /dev/shm
 */
@Internal
public record Shape(Mounts mounts, boolean ownNetwork, boolean ownSharedMemory) {}
