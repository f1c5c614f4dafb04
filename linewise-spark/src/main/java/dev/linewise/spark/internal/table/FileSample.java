package dev.linewise.spark.internal.table;

import dev.linewise.ReadOptions;
import dev.linewise.internal.column.value.Typing;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.port.Sample;
import dev.linewise.spark.internal.scan.Cluster;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** The files of a ported job, as its format infers columns from them. */
record FileSample(Sources sources, List<InputFile> files) implements Sample {
  @Override
  public SparkSession session() {
    return sources.session();
  }

  @Override
  public Sample with(ReadOptions options) {
    return new FileSample(sources, files.stream().map(file -> file.with(options)).toList());
  }

  @Override
  public Inferred types(Typing typing, String nullValue) {
    Inference inference =
        new Inference(typing, sources.fileOptions().samplingRatio(), Long.MAX_VALUE, nullValue);
    TypeFinder.Found found = TypeFinder.asSpark(sources, files, inference);
    return new Inferred(found.schema(), found.doubt() != null, found.badRecords() > 0);
  }

  @Override
  public JavaRDD<String> records(boolean onlyBad) {
    Cluster cluster = new Cluster(session(), sources.hadoop(), files);
    JavaRDD<String> all =
        cluster.records(cluster.splits(files, file -> SplitDetail.RECORDS), onlyBad);
    double ratio = sources.fileOptions().samplingRatio();
    return ratio < 1 ? all.sample(false, ratio, 1) : all;
  }
}
