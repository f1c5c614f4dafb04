package dev.linewise.spark.internal.scan;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;

/** What all the tasks of a scan share. */
record Readers(
    SparkQuery query,
    Map<String, List<Span>> listedRejects,
    Broadcast<SerializableConfiguration> settings)
    implements PartitionReaderFactory {

  @Override
  public boolean supportColumnarReads(InputPartition task) {
    return true;
  }

  @Override
  public TaskReader createColumnarReader(InputPartition task) {
    return new TaskReader(
        query, listedRejects, (Task) task, new TaskStorage(settings.value().value()));
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition task) {
    throw new UnsupportedOperationException("the scan is columnar");
  }

  /** A task's rows one at a time, for the older source API. Each is void after the next. */
  Iterator<InternalRow> rows(Task task) {
    TaskReader reader = createColumnarReader(task);
    var bytesRead = SparkHadoopUtil.get().getFSBytesReadOnThreadCallback();
    TaskContext.get()
        .addTaskCompletionListener(
            (TaskCompletionListener)
                ended -> {
                  ended.taskMetrics().inputMetrics().incBytesRead(bytesRead.apply$mcJ$sp());
                  reader.close();
                });
    return new Iterator<>() {
      private Iterator<InternalRow> batch = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        if (!batch.hasNext() && reader.next()) {

          batch = reader.get().rowIterator();
        }
        return batch.hasNext();
      }

      @Override
      public InternalRow next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return batch.next();
      }
    };
  }
}
