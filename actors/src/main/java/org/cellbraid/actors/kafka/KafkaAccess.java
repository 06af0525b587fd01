package org.cellbraid.actors.kafka;

import com.typesafe.config.Config;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.cellbraid.solvers.input.BadInputException;

/** How to reach Kafka: its address, and any client properties such as those of TLS and SASL. */
public record KafkaAccess(String address, Map<String, String> extra) {
    /** Takes the client properties from {@code cellbraid.kafka.client}. */
    public static KafkaAccess of(String address, Config config) {
        Map<String, String> extra = new HashMap<>();
        config.getConfig("cellbraid.kafka.client")
                .entrySet()
                .forEach(entry -> extra.put(
                        entry.getKey().replace("\"", ""),
                        String.valueOf(entry.getValue().unwrapped())));
        Optional.ofNullable(extra.get(SaslConfigs.SASL_JAAS_CONFIG)).ifPresent(KafkaAccess::checkLogin);
        return new KafkaAccess(address, extra);
    }

    /** Kafka's own complaint would quote the text, password and all. */
    private static void checkLogin(String login) {
        try {
            JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
        } catch (RuntimeException e) {
            throw new BadInputException(
                    "--config: sasl.jaas.config is not of the form 'MODULE required username=\"...\" password=\"...\";'");
        }
    }

    /** The given defaults under the user's properties. */
    public Map<String, String> properties(Map<String, String> defaults) {
        Map<String, String> properties = new HashMap<>(defaults);
        properties.put("enable.metrics.push", "false");
        properties.putAll(extra);
        properties.put("bootstrap.servers", address);
        return properties;
    }

    public Admin admin() {
        return Admin.create(new HashMap<String, Object>(
                properties(Map.of("default.api.timeout.ms", "15000", "request.timeout.ms", "10000"))));
    }

    /** A producer whose acknowledgements mean that every replica has the record. */
    public Producer<String, byte[]> producer() {
        Map<String, Object> properties = new HashMap<>(properties(Map.of("max.block.ms", "30000", "linger.ms", "0")));
        properties.put("acks", "all");
        properties.put("enable.idempotence", "true");
        return new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
    }

    /** Leaves out the properties, which may hold secrets. */
    @Override
    public String toString() {
        return address;
    }
}
