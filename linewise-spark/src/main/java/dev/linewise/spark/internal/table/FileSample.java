package dev.linewise.spark.internal.table;

import dev.linewise.ReadOptions;
import dev.linewise.internal.column.inference.Evidence;
import dev.linewise.internal.exec.plan.SplitDetail;
import dev.linewise.internal.op.Inference;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.spark.internal.files.Sources;
import dev.linewise.spark.internal.port.Sample;
import dev.linewise.spark.internal.port.SparkTypes;
import dev.linewise.spark.internal.port.SparkValues;
import dev.linewise.spark.internal.scan.Cluster;
import dev.linewise.spark.internal.value.Types;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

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

  /** A table's columns are taken by position, and are called {@code _c0}, {@code _c1} and so on. */
  @Override
  public Inferred types(SparkValues rules) {
    Evidence all = new Evidence(rules);
    long badRecords = 0;
    for (var file : SchemaFinder.sample(sources, files, rules).entrySet()) {
      Evidence evidence = file.getValue().evidence();
      if (!file.getKey().fields().arePerRecord()) {
        List<Evidence> columns = List.copyOf(evidence.members().values());
        evidence.members().clear();
        columns.forEach(one -> evidence.members().put("_c" + evidence.members().size(), one));
      }
      badRecords += file.getValue().badRecords();
      Inference.checkCount(all.merge(evidence).members().size(), file.getKey());
    }
    SparkTypes types = new SparkTypes(rules);
    StructType schema = Types.toSpark(types.schemaOf(types.fieldsOf(all)));
    return new Inferred(schema, types.doubt() != null, badRecords > 0);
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
