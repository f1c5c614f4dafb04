package dev.linewise.spark.internal.stream;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.spark.internal.files.Arrival;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * One file of a {@link FileLog}, which is stored as JSON.
 *
 * @param horizon files that last changed before this time are not read, and may have been forgotten
 */
record LogEntry(long horizon, Collection<Arrival> files) {
  private static final int VERSION = 1;
  private static final JsonFactory JSON = new JsonFactory();

  void write(OutputStream out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeNumberField("horizon", horizon);
      json.writeArrayFieldStart("files");
      for (Arrival file : files) {
        json.writeStartArray();
        json.writeString(file.location());
        json.writeNumber(file.length());
        json.writeNumber(file.modified());
        json.writeEndArray();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  static LogEntry read(InputStream in) throws IOException {
    try (JsonParser json = JSON.createParser(in)) {
      require(json.nextToken() == JsonToken.START_OBJECT && "version".equals(json.nextFieldName()));
      if (number(json) != VERSION) {
        throw new IOException(
            "a later Linewise wrote this checkpoint; run the query with that version");
      }
      require("horizon".equals(json.nextFieldName()));
      long horizon = number(json);
      require("files".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_ARRAY);
      List<Arrival> files = new ArrayList<>();
      while (json.nextToken() == JsonToken.START_ARRAY) {
        require(json.nextToken() == JsonToken.VALUE_STRING);
        files.add(new Arrival(json.getText(), number(json), number(json)));
        require(json.nextToken() == JsonToken.END_ARRAY);
      }
      require(json.nextToken() == JsonToken.END_OBJECT);
      return new LogEntry(horizon, files);
    } catch (JsonProcessingException e) {
      throw damaged();
    }
  }

  static IOException damaged() {
    return new IOException("the checkpoint is damaged; restore it, or start a new one");
  }

  private static long number(JsonParser json) throws IOException {
    json.nextToken();
    return json.getLongValue();
  }

  private static void require(boolean holds) throws IOException {
    if (!holds) {
      throw damaged();
    }
  }
}
