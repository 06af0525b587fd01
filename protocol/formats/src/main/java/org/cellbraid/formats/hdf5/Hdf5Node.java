package org.cellbraid.formats.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.cellbraid.formats.blocks.Refusal;
import org.cellbraid.formats.blocks.Transfers;

/** A group or an array in an HDF5 file. Links are never followed, so no other file is ever opened. */
public final class Hdf5Node {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'H', 'D', 'F', '\r', '\n', 0x1a, '\n'};
    private static final int MOST_ATTRIBUTE_BYTES = 1 << 22;

    private final BoundedStorage storage;
    private final Node node;

    private Hdf5Node(BoundedStorage storage, Node node) {
        this.storage = storage;
        this.node = node;
    }

    /** The root group, if the file is HDF5. It can be read while the channel is open. */
    public static Optional<Hdf5Node> root(FileChannel file) throws IOException {
        // MuData puts a block of its own before the signature, whose size is a power of two.
        for (long at = 0; at + SIGNATURE.length <= file.size(); at = Math.max(512, 2 * at)) {
            if (Arrays.equals(
                    Transfers.fill(file, at, ByteBuffer.allocate(SIGNATURE.length))
                            .array(),
                    SIGNATURE)) {
                BoundedStorage storage = new BoundedStorage(file, at);
                return Optional.of(new Hdf5Node(storage, open(storage)));
            }
        }
        return Optional.empty();
    }

    /** jhdf's storage is a public interface, but the constructor that takes one is private. */
    private static HdfFile open(BoundedStorage storage) {
        try {
            Constructor<HdfFile> constructor = HdfFile.class.getDeclaredConstructor(HdfBackingStorage.class);
            constructor.setAccessible(true);
            return constructor.newInstance(storage);
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("its root group cannot be read", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of jhdf takes no storage", e);
        }
    }

    public String path() {
        return node.getPath().replaceAll("^/+|/+$", "");
    }

    public boolean isGroup() {
        return node instanceof Group;
    }

    /** The names of a group's members, sorted. */
    public List<String> names() {
        return List.copyOf(members().keySet());
    }

    /** A group's members by name, without its links. */
    public Map<String, Hdf5Node> members() {
        Map<String, Hdf5Node> members = new TreeMap<>();
        if (node instanceof Group group) {
            group.getChildren().forEach((name, member) -> {
                if (!member.isLink()) {
                    members.put(name, new Hdf5Node(storage, member));
                }
            });
        }
        return members;
    }

    /** A member, or a member's member if the names are joined by slashes. */
    public Optional<Hdf5Node> find(String path) {
        int slash = path.indexOf('/');
        if (slash >= 0) {
            return find(path.substring(0, slash)).flatMap(member -> member.find(path.substring(slash + 1)));
        }
        Node member = node instanceof Group group ? group.getChild(path) : null;
        if (member != null && member.isLink()) {
            throw new Refusal("'%s' is a link, and links are not followed; save the data in the file itself"
                    .formatted(member.getPath()));
        }
        return Optional.ofNullable(member).map(found -> new Hdf5Node(storage, found));
    }

    public Hdf5Node get(String path) {
        return find(path).orElseThrow(() -> Refusal.damaged("there is no " + path() + "/" + path));
    }

    /** The first of these members that there is. */
    public Optional<Hdf5Node> first(String... paths) {
        return Arrays.stream(paths).flatMap(path -> find(path).stream()).findFirst();
    }

    public Hdf5Array array() {
        if (node instanceof DatasetBase dataset) {
            return new Hdf5Array(storage, dataset);
        }
        throw Refusal.damaged(path() + " is no array");
    }

    public boolean isArray() {
        return node instanceof Dataset;
    }

    /** An attribute's values as texts; none if it is absent. */
    public List<String> attribute(String name) {
        Attribute attribute = node.getAttribute(name);
        if (attribute == null || attribute.isEmpty()) {
            return List.of();
        }
        if (attribute.getSize() < 0
                || Math.max(attribute.getSize(), attribute.getSizeInBytes()) > MOST_ATTRIBUTE_BYTES
                || attribute.getDimensionsAsLong().length > 1) {
            throw Refusal.damaged("the attribute " + name + " of " + path() + " is too large");
        }
        Object data = attribute.getData();
        return data.getClass().isArray()
                ? IntStream.range(0, Array.getLength(data))
                        .mapToObj(i -> String.valueOf(Array.get(data, i)))
                        .toList()
                : List.of(data.toString());
    }

    /** An attribute's one value, or an empty text. */
    public String text(String attribute) {
        return attribute(attribute).stream().findFirst().orElse("");
    }
}
