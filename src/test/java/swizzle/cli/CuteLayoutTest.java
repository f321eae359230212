package swizzle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static swizzle.cli.Ran.swizzle;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CuteLayoutTest {
  /** The tile is written in a given layout, so the hole that reads it has one solution. */
  private static final String SKETCH =
      """
      void spec(const int *x, int *y, int n) { for (int i = 0; i < 64; i++) y[i] = x[i]; }

      #pragma swizzle block(64)
      #pragma swizzle grid(1)
      #pragma swizzle assume(n == 1)
      __global__ void copy(const int *x, int *y, int n) {
        __shared__ int tile[8][8];
        int row = threadIdx.x / 8, col = threadIdx.x % 8;
        tile[row][LAYOUT] = x[threadIdx.x];
        y[threadIdx.x] = tile[row][?sw_xform(col, 8, row)];
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "col ^ row, 3, 0, 3",
    "col ^ (row >> 1), 2, 0, 4",
    "col ^ ((row & 3) << 1), 2, 1, 2",
    "col ^ (row & 4), 1, 2, 3"
  })
  void anXorOfTwoFieldsIsNamed(String layout, int bits, int base, int shift, @TempDir Path folder)
      throws IOException {
    String expected = "{bits: %d, base: %d, shift: %d, offset: 'row * 8 + col'}";
    assertEquals(
        JsonParser.parseString(expected.formatted(bits, base, shift)),
        hole(layout, folder).getAsJsonObject().get("cute"));
  }

  @ParameterizedTest
  @CsvSource({"col", "(col + row) % 8", "col ^ row ^ 1"})
  void otherLayoutsAreNot(String layout, @TempDir Path folder) throws IOException {
    assertFalse(hole(layout, folder).getAsJsonObject().has("cute"));
  }

  private static JsonElement hole(String layout, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("copy.sketch"), SKETCH.replace("LAYOUT", layout));
    return swizzle("synth", file, "--json", "-o", "-")
        .exits(0)
        .json()
        .getAsJsonArray("holes")
        .get(0);
  }
}
