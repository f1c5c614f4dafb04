package dev.linewise.hadoop.internal.job;

import dev.linewise.Option;
import dev.linewise.hadoop.internal.HadoopSettings;
import dev.linewise.hadoop.internal.Locality;
import dev.linewise.internal.exec.plan.Packing;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.input.InputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** Deals work out to tasks, in order: small pieces share one, and huge inputs get longer ones. */
final class Tasks {
  /** An application master holds this many with its default heap, and commits them in a minute. */
  static final int MOST_ON_CLUSTER = 10_000;

  /** Enough to keep the local runner's threads busy to the end; each more costs time. */
  private static final int MOST_PER_THREAD = 4;

  private Tasks() {}

  /** {@code place} gives the part of a file that an item reads. */
  static <T> List<Task> of(
      Configuration conf, List<T> items, Function<T, Split> place, Function<T, byte[]> encoder) {
    int most =
        HadoopSettings.runsLocally(conf)
            ? MOST_PER_THREAD * Settings.localThreads(conf)
            : MOST_ON_CLUSTER;

    long total = items.stream().map(place).mapToLong(Split::length).sum();
    long taskSize =
        items.stream()
            .map(item -> place.apply(item).file())
            .distinct()
            .mapToLong(file -> splitSize(conf, file))
            .reduce(total / most + 1, Math::max);
    List<List<T>> packs = Packing.packWork(items, place, taskSize);
    while (packs.size() > most) {
      taskSize += taskSize / 16 + 1;
      packs = Packing.packWork(items, place, taskSize);
    }
    List<Task> tasks = new ArrayList<>();
    for (List<T> pack : packs) {
      String[] hosts = Locality.hosts(pack.stream().map(place).toList());
      tasks.add(new Task(encoded(pack, encoder), hosts, total / packs.size()));
    }
    return tasks;
  }

  static <T> List<Supplier<byte[]>> encoded(List<T> items, Function<T, byte[]> encoder) {
    return items.stream().<Supplier<byte[]>>map(item -> () -> encoder.apply(item)).toList();
  }

  private static long splitSize(Configuration conf, InputFile file) {
    long asked = file.options().number(Option.SPLIT_SIZE);
    return asked > 0 ? asked : HadoopSettings.splitSize(conf, file.file());
  }
}
