import { Event } from "../agenda";
import { Cluster } from "../cluster";
import { Message } from "../job";
import { Network } from "./network";

/** Each node sends one message at a time, and its sender waits until it has left. Within a node a message takes no time. */
@final
class Switch extends Network {
  send(message: Message): f64 {
    if (message.at !== message.receiver.node) return this.transmit(message, 0, -1, Event.Delivered);
    this.expect(message, Event.Delivered, this.agenda.now);
    return this.agenda.now;
  }
}

export function switched(cluster: Cluster, latency: f64, bandwidth: f64): Network {
  return new Switch(cluster, 1, latency, bandwidth);
}
