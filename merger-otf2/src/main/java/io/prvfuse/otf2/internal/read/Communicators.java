package io.prvfuse.otf2.internal.read;

import io.prvfuse.otf2.internal.binary.RecordReader;
import io.prvfuse.otf2.internal.definitions.Communicator;
import io.prvfuse.otf2.internal.definitions.LocalDefinitions;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** The communicators that one location's events name, by the ids that it uses for them. */
final class Communicators {
  private static final int UNDEFINED = -1;

  private final Archive archive;
  private final LocalDefinitions local;
  private final int task;
  private final Int2ObjectMap<Communicator> known = new Int2ObjectOpenHashMap<>();

  Communicators(Archive archive, LocalDefinitions local, int task) {
    this.archive = archive;
    this.local = local;
    this.task = task;
  }

  /** Reads the rank and the communicator that begin a message's event, and gives the task or 0. */
  int peer(RecordReader in) {
    int rank = in.id();
    int id = in.id();
    return id == UNDEFINED ? 0 : get(id).task(rank);
  }

  /** As {@link Communicator#key}, or 0. */
  long key(int id) {
    return id == UNDEFINED ? 0 : get(id).key();
  }

  private Communicator get(int id) {
    Communicator communicator = known.get(id);
    if (communicator == null) {
      int global = local.global(LocalDefinitions.Table.COMMUNICATOR, id);
      communicator = new Communicator(archive.definitions, global, task, archive.threads.ranks());
      known.put(id, communicator);
    }
    return communicator;
  }
}
