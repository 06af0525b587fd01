package org.cellbraid.formats.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** A record of plain data, such as a model or a job, in a file of its own as CBOR. */
public final class RecordFile {
    private static final int ELEMENT_BYTES = 4;
    private static final ObjectMapper CBOR = CBORMapper.builder()
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .addModule(rawArrays())
            .build();

    private RecordFile() {}

    /** Readers see the old file or the new one, never a part. {@link Durable#sync} makes it survive a power cut. */
    public static void write(Path file, Object value) throws IOException {
        Path partial = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".partial");
        try {
            try (OutputStream out = Files.newOutputStream(partial)) {
                Envelope.write(CBOR.writeValueAsBytes(value), out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    public static <T> T read(Path file, Class<T> type) throws IOException {
        return CBOR.readValue(Envelope.read(file), type);
    }

    /** Arrays go as one run of bytes, which is many times faster than one CBOR item for each element. */
    private static SimpleModule rawArrays() {
        SimpleModule module = new SimpleModule();
        raw(
                module,
                float[].class,
                float[]::new,
                (bytes, array) -> bytes.asFloatBuffer().put(array),
                (bytes, array) -> bytes.asFloatBuffer().get(array));
        raw(
                module,
                int[].class,
                int[]::new,
                (bytes, array) -> bytes.asIntBuffer().put(array),
                (bytes, array) -> bytes.asIntBuffer().get(array));
        return module;
    }

    private static <T> void raw(
            SimpleModule module,
            Class<T> type,
            IntFunction<T> create,
            BiConsumer<ByteBuffer, T> pack,
            BiConsumer<ByteBuffer, T> unpack) {
        module.addSerializer(type, new JsonSerializer<>() {
            @Override
            public void serialize(T array, JsonGenerator out, SerializerProvider provider) throws IOException {
                byte[] bytes = new byte[Math.multiplyExact(java.lang.reflect.Array.getLength(array), ELEMENT_BYTES)];
                pack.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), array);
                out.writeBinary(bytes);
            }
        });
        module.addDeserializer(type, new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                byte[] bytes = in.getBinaryValue();
                T array = create.apply(bytes.length / ELEMENT_BYTES);
                unpack.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), array);
                return array;
            }
        });
    }
}
