package dev.linewise.internal.op;

import dev.linewise.internal.op.stats.Aggregator;
import dev.linewise.internal.op.stats.StatsQuery;
import dev.linewise.internal.op.write.GroupFiles;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Aggregates rows of the query's {@link StatsQuery#query() fields}. */
public record Stats(StatsQuery query) implements Operator<Aggregator> {
  @Override
  public String name() {
    return "stats";
  }

  @Override
  public Supplier<Aggregator> parts(@Nullable GroupFiles files) {
    return Aggregator.sharingMemory(query);
  }

  @Override
  public void merge(Aggregator into, Aggregator other) {
    into.merge(other);
  }

  @Override
  public void merge(Aggregator into, byte[] other) {
    into.merge(other);
  }

  @Override
  public byte[] toBytes(Aggregator part) {
    return part.toBytes();
  }
}
