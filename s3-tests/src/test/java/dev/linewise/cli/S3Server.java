package dev.linewise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * S3Proxy on loopback, behind a relay that counts requests and bytes, and breaks what a test wants
 * broken. With {@link #settings} a client has all it needs, so it contacts nothing else.
 */
final class S3Server implements AutoCloseable {
  static final String BUCKET = "s3a://bucket";
  private static final Pattern REQUEST =
      Pattern.compile("(GET|HEAD|PUT|POST|DELETE) /bucket\\S* HTTP/");
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** The head of a request. */
  record Request(String head) {
    String line() {
      return head.lines().findFirst().orElseThrow();
    }

    boolean isList() {
      return line().startsWith("GET") && line().contains("list-type=");
    }

    boolean isRead() {
      return line().startsWith("GET") && !line().contains("?");
    }

    boolean isCopy() {
      return head.toLowerCase(Locale.ROOT).contains("x-amz-copy-source:");
    }

    boolean isWrite() {
      return line().startsWith("PUT");
    }
  }

  private final Process server;
  private final int serverPort;
  private final ServerSocket relay = new ServerSocket(0, 100, LOOPBACK);
  private final AtomicLong bytesSent = new AtomicLong();
  private final ConcurrentLinkedQueue<Request> requests = new ConcurrentLinkedQueue<>();
  private volatile Predicate<Request> refused = request -> false;
  private final AtomicLong cutAt = new AtomicLong(Long.MAX_VALUE);

  S3Server(Path folder) throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
      serverPort = free.getLocalPort();
    }
    Path properties =
        Files.writeString(
            folder.resolve("s3proxy.properties"),
            """
            s3proxy.endpoint=http://%s:%d
            s3proxy.authorization=none
            s3proxy.ignore-unknown-headers=true
            jclouds.provider=transient
            jclouds.identity=dummy
            jclouds.credential=dummy
            """
                .formatted(LOOPBACK.getHostAddress(), serverPort));
    server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                System.getProperty("s3proxy.jar"),
                "--properties",
                properties.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("s3proxy.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
    awaitServer();
    createBucket();
    start(this::acceptClients);
  }

  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://" + LOOPBACK.getHostAddress() + ":" + relay.getLocalPort(),
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.connection.ssl.enabled", "false",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", "dummy",
        "fs.s3a.secret.key", "dummy",
        "fs.s3a.fast.upload.buffer", "array");
  }

  /** Forgets what was counted, and breaks nothing more. */
  void reset() {
    requests.clear();
    bytesSent.set(0);
    refused = request -> false;
    cutAt.set(Long.MAX_VALUE);
  }

  long bytesSent() {
    return bytesSent.get();
  }

  List<String> requests(Predicate<Request> kind) {
    return requests.stream().filter(kind).map(Request::line).toList();
  }

  /** Answers these requests with "access denied". */
  void refuse(Predicate<Request> which) {
    refused = which;
  }

  /** Drops the connection that sends this byte. */
  void cutAt(long bytes) {
    cutAt.set(bytes);
  }

  private void awaitServer() throws InterruptedException {
    for (int i = 0; i < 600 && server.isAlive(); i++) {
      try {
        new Socket(LOOPBACK, serverPort).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(100);
      }
    }
    throw new AssertionError("S3Proxy did not start");
  }

  private void createBucket() throws IOException, InterruptedException {
    URI bucket = URI.create("http://" + LOOPBACK.getHostAddress() + ":" + serverPort + "/bucket");
    HttpRequest put =
        HttpRequest.newBuilder(bucket).PUT(HttpRequest.BodyPublishers.noBody()).build();
    HttpClient client =
        HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    assertThat(client.send(put, HttpResponse.BodyHandlers.ofString()).statusCode()).isEqualTo(200);
  }

  private void acceptClients() throws IOException {
    while (true) {
      Socket client = relay.accept();
      Socket upstream = new Socket(LOOPBACK, serverPort);
      client.setTcpNoDelay(true);
      upstream.setTcpNoDelay(true);
      start(() -> relayRequests(client, upstream));
      start(() -> relayAnswers(upstream, client));
    }
  }

  /** A client sends a request's head in one piece, once it has the last answer. */
  private void relayRequests(Socket client, Socket upstream) throws IOException {
    try (client;
        upstream) {
      byte[] bytes = new byte[64 << 10];
      for (int count; (count = client.getInputStream().read(bytes)) > 0; ) {
        String head = new String(bytes, 0, Math.min(count, 4096), StandardCharsets.ISO_8859_1);
        if (REQUEST.matcher(head).lookingAt()) {
          Request request = new Request(head);
          requests.add(request);
          if (refused.test(request)) {
            String answer =
                "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
            client.getOutputStream().write(answer.getBytes(UTF_8));
            client.shutdownOutput();
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
            return;
          }
        }
        upstream.getOutputStream().write(bytes, 0, count);
      }
    }
  }

  private void relayAnswers(Socket upstream, Socket client) throws IOException {
    try (client;
        upstream) {
      byte[] bytes = new byte[64 << 10];
      for (int count; (count = upstream.getInputStream().read(bytes)) > 0; ) {
        long limit = cutAt.get();
        if (bytesSent.addAndGet(count) > limit && cutAt.compareAndSet(limit, Long.MAX_VALUE)) {
          return;
        }
        client.getOutputStream().write(bytes, 0, count);
      }
    }
  }

  private interface Relay {
    void run() throws IOException;
  }

  private static void start(Relay work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Either side may hang up.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    relay.close();
    server.destroyForcibly();
  }
}
