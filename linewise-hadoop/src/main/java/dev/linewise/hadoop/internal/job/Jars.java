package dev.linewise.hadoop.internal.job;

import com.fasterxml.jackson.core.JsonFactory;
import com.github.luben.zstd.ZstdException;
import dev.linewise.ReadOptions;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.CompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ClassUtil;
import org.tukaani.xz.XZInputStream;

/** Sends a cluster the jars that our tasks need: the bundle, or Linewise and each library. */
final class Jars {
  /** A class of each. */
  private static final List<Class<?>> NEEDED =
      List.of(
          Jars.class,
          ReadOptions.class,
          JsonFactory.class,
          ZstdException.class,
          XZInputStream.class,
          LZ4Factory.class,
          CompressorInputStream.class,
          org.apache.commons.codec.Decoder.class,
          IOUtils.class,
          StringUtils.class,
          StringEscapeUtils.class,
          dk.brics.automaton.Automaton.class);

  private static final String KEY = "tmpjars";

  private Jars() {}

  /** {@code more} has a class of each further jar that this job needs. */
  static void ship(Configuration conf, List<Class<?>> more) {
    List<String> ours =
        Stream.concat(NEEDED.stream(), more.stream())
            .map(ClassUtil::findContainingJar)
            .filter(Objects::nonNull)
            .map(jar -> new File(jar).toURI().toString().replace(",", "%2C"))
            .distinct()
            .toList();
    Set<String> all = new LinkedHashSet<>(conf.getStringCollection(KEY));
    all.addAll(ours);
    conf.set(KEY, String.join(",", all));
    // The job that this one plans for may have a folder "libjars" in the cache already.
    conf.setBoolean(Job.USE_WILDCARD_FOR_LIBJARS, false);
    if (IOUtils.class.getName().startsWith("org.")) {
      // The libraries are not relocated, and Hadoop has older versions of them.
      conf.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    }
  }
}
