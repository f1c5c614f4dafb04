package dev.linewise.internal.io.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.exec.plan.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RangeCacheTest {
  private final byte[] object = new byte[20 << 20];
  private final AtomicLong fetched = new AtomicLong();
  private final AtomicLong requests = new AtomicLong();

  @Test
  void threadsGetAnyRangeAndNoByteIsFetchedTwice() {
    new Random(1).nextBytes(object);
    RangeCache cache = cache(object.length);
    Parallel.map(
        IntStream.range(0, 100).boxed().toList(),
        4,
        seed -> {
          Random random = new Random(seed);
          int from = random.nextInt(object.length);
          int to = Math.min(object.length, from + random.nextInt(1 << random.nextInt(24)));
          try (InputStream in = cache.open(from, to)) {
            return assertThat(
                    Arrays.mismatch(in.readAllBytes(), Arrays.copyOfRange(object, from, to)))
                .isEqualTo(-1);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    assertThat(fetched).hasValueLessThanOrEqualTo(object.length);
  }

  @Test
  void aLookCostsLittleAndAWholeReadFewRequests() throws IOException {
    RangeCache cache = cache(object.length);
    cache.open(0, object.length).readNBytes(1000);
    assertThat(fetched).hasValue(64 << 10);
    cache.open(0, object.length).transferTo(OutputStream.nullOutputStream());
    assertThat(fetched).hasValue(object.length);
    assertThat(requests).hasValueLessThan(12);
  }

  @Test
  void aSmallObjectTakesOneRequestHoweverItIsRead() throws IOException {
    RangeCache cache = cache(900_000);
    cache.open(800_000, 800_010).readAllBytes();
    cache.open(0, 900_000).readAllBytes();
    assertThat(requests).hasValue(1);
  }

  private RangeCache cache(int length) {
    return new RangeCache(
        length,
        (from, target) -> {
          System.arraycopy(object, (int) from, target, 0, target.length);
          fetched.addAndGet(target.length);
          requests.incrementAndGet();
        });
  }
}
