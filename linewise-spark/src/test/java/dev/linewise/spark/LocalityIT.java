package dev.linewise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.junit.jupiter.api.Test;

class LocalityIT extends SparkTestBase {
  /** Local files under a scheme of their own, whose two blocks of 100 bytes are on two racks. */
  public static final class Racks extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("racks:///");
    }

    @Override
    public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) {
      return new BlockLocation[] {
        new BlockLocation(null, new String[] {"first"}, 0, 100),
        new BlockLocation(null, new String[] {"second"}, 100, 100)
      };
    }
  }

  @Test
  void tasksThatPlanAndTasksThatReadPreferTheHostsOfTheirBlocks() throws Exception {
    String path = "racks:" + write("a.txt", "a\n".repeat(100));
    List<StageInfo> stages = new CopyOnWriteArrayList<>();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onStageSubmitted(SparkListenerStageSubmitted stage) {
            stages.add(stage.stageInfo());
          }
        };
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(listener);

    var reader =
        linewise(
            "split-size=100",
            "fs.racks.impl=" + Racks.class.getName(),
            "fs.racks.impl.disable.cache=true");
    assertThat(texts(reader.load(path), "_line")).hasSize(100).endsWith("100");

    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().removeSparkListener(listener);
    assertThat(stages).hasSize(2);
    for (StageInfo stage : stages) {
      // The method's return type differs between Scala versions.
      Object hosts = StageInfo.class.getMethod("taskLocalityPreferences").invoke(stage);
      assertThat(((scala.collection.Iterable<?>) hosts).mkString())
          .containsSubsequence("(first)", "(second)");
    }
  }
}
