package dev.linewise.spark.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The request that a Spark Connect server is running on this thread. The server puts the keys of a
 * reader's options in lower case, so only the request still has them as the client wrote them.
 */
public final class ConnectRequest {
  private static final Logger LOG = LoggerFactory.getLogger(ConnectRequest.class);
  private static final String SERVICE = "org.apache.spark.sql.connect.service.SparkConnectService$";

  private ConnectRequest() {}

  /** Its bytes as text, in which strings stand as they are; empty if there is no such request. */
  public static String text(SparkSession session) {
    String tags = session.sparkContext().getLocalProperty("spark.job.tags");
    if (tags == null || !tags.contains("SparkConnect")) {
      return "";
    }
    try {
      Object service =
          Scala.module(
              Class.forName(SERVICE, true, Thread.currentThread().getContextClassLoader()));
      Object manager = requireNonNull(Scala.call(service, "executionManager"));
      for (Object running : Scala.listOf(Object.class, manager, "listExecuteHolders")) {
        if (List.of(tags.split(",")).contains(String.valueOf(Scala.call(running, "jobTag")))) {
          Object request = requireNonNull(Scala.call(running, "request"));
          return new String((byte[]) requireNonNull(Scala.call(request, "toByteArray")), UTF_8);
        }
      }
    } catch (ClassNotFoundException | UnsupportedOperationException e) {
      LOG.warn("the names of inputs stay in lower case under this Spark Connect", e);
    }
    return "";
  }
}
