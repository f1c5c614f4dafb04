package dev.linewise.cli.parquet;

import dev.linewise.internal.op.write.BatchEncoder;
import dev.linewise.internal.op.write.Compression;
import dev.linewise.internal.op.write.FileFormat;
import dev.linewise.internal.op.write.OutputColumn;
import dev.linewise.internal.op.write.RowFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.locationtech.jts.geom.Geometry;

/** Rows as Parquet files. Each column has a type. */
public record ParquetFormat(List<OutputColumn> columns, Compression compression)
    implements FileFormat {
  @Override
  public String suffix() {
    return ".parquet";
  }

  @Override
  public BatchEncoder newEncoder() {
    return new Shredder(columns);
  }

  @Override
  public RowFile open(OutputStream out, int threads) throws IOException {
    return new ParquetFile(ParquetSchema.of(columns), compression, out, threads);
  }

  @Override
  public List<Class<?>> libraries() {
    return List.of(
        ParquetFormat.class,
        ParquetFileWriter.class,
        ColumnDescriptor.class,
        BytesInput.class,
        BytePacker.class,
        PageHeader.class,
        shaded.parquet.com.fasterxml.jackson.core.JsonFactory.class,
        Geometry.class);
  }
}
