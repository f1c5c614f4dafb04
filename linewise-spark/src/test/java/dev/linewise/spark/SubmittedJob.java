package dev.linewise.spark;

import dev.linewise.hadoop.LineNumInputFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The application that {@link SubmitIT} submits. It works in its current folder. */
public final class SubmittedJob {
  private SubmittedJob() {}

  public static void main(String[] args) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> found =
        spark.read().format("linewise").option("tag", "r").option("split-size", "4k").load("mixed");
    Dataset<Row> typed =
        spark
            .read()
            .format("linewise")
            .option("on-error", "skip")
            .option("rejects", "rejects")
            .option("split-size", "1k")
            .schema("_text DOUBLE")
            .load("numbers.txt");
    Configuration hadoop = new Configuration();
    hadoop.setLong(FileInputFormat.SPLIT_MAXSIZE, 1000);
    var lines =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .newAPIHadoopFile(
                "numbers.txt", LineNumInputFormat.class, LongWritable.class, Text.class, hadoop);
    List<String> unlikeTheirNumbers =
        lines
            .filter(line -> !line._2().toString().equals(line._1().toString()))
            .map(line -> line._1() + ":" + line._2())
            .collect();
    Files.write(
        Path.of("results"),
        List.of(
            found
                .selectExpr("count(*)", "count_if(n = _record)", "max(_line)")
                .head()
                .mkString(" "),
            typed.selectExpr("count(*)", "count_if(_text = _line)").head().mkString(" "),
            lines.getNumPartitions() + " " + lines.count() + " " + unlikeTheirNumbers));
    spark.stop();
  }
}
