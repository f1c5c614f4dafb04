package dev.linewise.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;

/**
 * HDFS and YARN in this process, with tasks in processes of their own. The cluster knows nothing of
 * Linewise, and its clients know only the folder {@link #confDir}. Logs are in {@code target}.
 */
final class TestCluster implements AutoCloseable {
  static final int BLOCK_SIZE = 16 << 10;
  static final int PATIENCE_MINUTES = 5;

  /** Two names for this machine, so that block locations differ. */
  private static final String[] HOSTS = {"localhost", "127.0.0.1"};

  private static final String STAGING = "/staging";
  private static final String QUICK_START = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1";

  /** Small and quick to react, and unimpressed by a busy machine or a full disk. */
  private static final String CLUSTER =
      """
      dfs.namenode.fs-limits.min-block-size=0
      dfs.client.block.write.replace-datanode-on-failure.enable=false
      yarn.nodemanager.disk-health-checker.enable=false
      yarn.minicluster.yarn.nodemanager.resource.memory-mb=1024
      yarn.scheduler.minimum-allocation-mb=512
      yarn.scheduler.capacity.maximum-am-resource-percent=1
      yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=100
      yarn.nodemanager.container-monitor.enabled=false
      yarn.nodemanager.resource-monitor.interval-ms=0
      """;

  private static final String CLIENTS =
      """
      mapreduce.framework.name=yarn
      dfs.replication=2
      dfs.client.block.write.replace-datanode-on-failure.enable=false
      yarn.app.mapreduce.am.resource.mb=512
      yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms=100
      mapreduce.map.memory.mb=512
      mapreduce.reduce.memory.mb=512
      mapreduce.task.io.sort.mb=4
      mapreduce.map.speculative=false
      mapreduce.reduce.speculative=false
      mapreduce.job.reduce.slowstart.completedmaps=1
      mapreduce.task.progress-report.interval=500
      mapreduce.client.completion.pollinterval=200
      mapreduce.client.submit.file.replication=2
      yarn.application.classpath=.
      """;

  private final Path folder;
  private final Configuration site = with(new Configuration(false), CLIENTS);
  private final MiniDFSCluster hdfs;
  private final FileSystem fs;
  private final MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", HOSTS.length);

  /** {@code shared} has settings for the cluster and its clients alike. */
  TestCluster(String name, Configuration shared) throws IOException {
    folder = Path.of(System.getProperty("test.build.data"), name);
    try (ServerSocketChannel probe = ServerSocketChannel.open().bind(new InetSocketAddress(0))) {
      assertThat(probe.socket().getInetAddress().isLoopbackAddress())
          .as("the agent works")
          .isTrue();
    }
    FileUtil.fullyDelete(folder.toFile());
    Configuration conf = with(new Configuration(), CLUSTER);

    for (Configuration side : List.of(conf, site)) {
      shared.forEach(entry -> side.set(entry.getKey(), entry.getValue()));
    }
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile())
            .numDataNodes(HOSTS.length)
            .hosts(HOSTS)
            .build();
    Configuration smallBlocks = new Configuration(conf);
    smallBlocks.setInt("dfs.blocksize", BLOCK_SIZE);
    fs = FileSystem.newInstance(hdfs.getURI(), smallBlocks);
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    conf.set("yarn.app.mapreduce.am.staging-dir", STAGING);
    yarn.init(conf);
    yarn.start();
    writeConfDir();
  }

  /** What {@code HADOOP_CONF_DIR} names. */
  Path confDir() {
    return folder.resolve("conf");
  }

  /** The same settings as {@code -D} keys, and then these words. */
  Object[] keys(String... words) {
    List<String> all = new ArrayList<>();
    site.forEach(entry -> all.add("-D" + entry.getKey() + "=" + entry.getValue()));
    all.addAll(List.of(words));
    return all.toArray();
  }

  /** Hadoop as it is installed on the cluster. */
  static String hadoopClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar") && !new File(entry).getName().contains("linewise"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** What is written through this has blocks of {@link #BLOCK_SIZE}. */
  FileSystem fs() {
    return fs;
  }

  MiniDFSCluster hdfs() {
    return hdfs;
  }

  String uri(String path) {
    return hdfs.getURI() + path;
  }

  /** Copies a file or folder to HDFS, at the same path and in many small blocks. */
  String upload(Path local) throws IOException {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(uri(local.toString()));
    fs().copyFromLocalFile(new org.apache.hadoop.fs.Path(local.toUri()), path);
    for (var files = fs.listFiles(path, true); files.hasNext(); ) {
      assertThat(files.next().getBlockSize()).isEqualTo(BLOCK_SIZE);
    }
    return path.toString();
  }

  /** Copies a file or folder from HDFS. */
  Path download(String uri, Path local) throws IOException {
    FileUtil.copy(fs(), new org.apache.hadoop.fs.Path(uri), local.toFile(), false, fs().getConf());
    return local;
  }

  List<String> namesIn(String path) throws IOException {
    return Stream.of(fs().listStatus(new org.apache.hadoop.fs.Path(path)))
        .map(status -> status.getPath().getName())
        .toList();
  }

  /** The scratch folders in the user's staging area. */
  List<String> scratchFolders() throws IOException {
    String staging = STAGING + "/" + System.getProperty("user.name") + "/.staging";
    return fs().exists(new org.apache.hadoop.fs.Path(staging))
        ? namesIn(staging).stream().filter(name -> name.contains("linewise")).toList()
        : List.of();
  }

  /** Every application so far, oldest first. */
  List<RMApp> applications() {
    List<RMApp> all =
        new ArrayList<>(yarn.getResourceManager().getRMContext().getRMApps().values());
    all.sort(Comparator.comparing(RMApp::getSubmitTime));
    return all;
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(PATIENCE_MINUTES);
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).as("time left for " + what).isPositive();
      Thread.sleep(50);
    }
  }

  private void writeConfDir() throws IOException {

    String addresses =
        "^(fs\\.defaultFS|(yarn\\.resourcemanager|mapreduce\\.jobhistory)(\\.scheduler|\\.webapp)?\\.address)$";
    Map<String, String> found = yarn.getConfig().getValByRegex(addresses);
    assertThat(found.values())
        .allMatch(value -> value.matches("(hdfs://)?(localhost|127.0.0.1):[1-9]\\d*"));
    found.forEach(site::set);
    String agent = System.getProperty("agent.jar");
    Path tasksSite = folder.resolve("tasks-conf");
    Map.of(
            "hadoop.tmp.dir",
            folder.resolve("tmp").toString(),
            "yarn.app.mapreduce.am.staging-dir",
            STAGING,
            "yarn.app.mapreduce.am.command-opts",
            QUICK_START
                + " -Xmx400m --add-opens=java.base/java.lang=ALL-UNNAMED '-javaagent:"
                + agent
                + "'",
            "mapreduce.map.java.opts",
            QUICK_START,
            "mapreduce.reduce.java.opts",
            QUICK_START,
            "mapreduce.application.classpath",
            String.join(",", tasksSite.toString(), hadoopClassPath(), agent))
        .forEach(site::set);
    for (String key : List.of("mapreduce.admin.user.env", "yarn.app.mapreduce.am.admin.user.env")) {
      site.set(key, "JAVA_HOME=" + System.getProperty("java.home"));
    }
    for (String file : List.of("core", "hdfs", "mapred", "yarn")) {
      write(site, confDir().resolve(file + "-site.xml"));
    }
    Configuration tasks = new Configuration(false);
    tasks.set("fs.hdfs.impl", FaultyFileSystem.class.getName());
    write(tasks, tasksSite.resolve("core-site.xml"));
  }

  private static Configuration with(Configuration conf, String settings) {
    settings.lines().map(line -> line.split("=", 2)).forEach(pair -> conf.set(pair[0], pair[1]));
    return conf;
  }

  private static void write(Configuration conf, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      conf.writeXml(out);
    }
  }

  @Override
  public void close() throws IOException {
    fs.close();
    yarn.stop();
    hdfs.shutdown();
  }
}
