package dev.linewise.internal.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.linewise.internal.bytes.Bytes;
import java.io.IOException;

/** Knows a FeatureCollection of RFC 7946 by its first bytes. */
final class GeoJson {
  private static final byte[] KEY = "\"features\"".getBytes(UTF_8);
  private static final byte[] TYPE = "\"FeatureCollection\"".getBytes(UTF_8);

  private GeoJson() {}

  /**
   * Members come in any order. So where the bytes end inside the object, its type will do, and so
   * will a first feature.
   */
  static boolean startsCollection(byte[] bytes, int from, int to) {
    if (Bytes.indexOf(bytes, from, to, KEY) >= to && Bytes.indexOf(bytes, from, to, TYPE) >= to) {
      return false;
    }
    boolean typed = false;
    boolean hasFeatures = false;
    boolean hasFeature = false;
    try (JsonParser json =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build()
            .createParser(bytes, from, to - from)) {
      json.nextToken();
      while (!(typed && hasFeatures)
          && json.nextValue() != null
          && !json.getParsingContext().inRoot()) {
        switch (json.getParsingContext().pathAsPointer().toString()) {
          case "/type" -> {
            typed = json.getText().equals("FeatureCollection");
            if (!typed) {
              return false;
            }
          }
          case "/features" -> hasFeatures |= json.hasToken(JsonToken.START_ARRAY);
          case "/features/0", "/features/0/geometry" -> {}
          case "/features/0/type" -> hasFeature |= json.getText().equals("Feature");
          case "/features/0/geometry/coordinates" -> {
            hasFeature = true;
            json.skipChildren();
          }
          default -> json.skipChildren();
        }
      }
      return typed && hasFeatures;
    } catch (IOException cutOrMalformed) {
      return typed || hasFeature;
    }
  }
}
