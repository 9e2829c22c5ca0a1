// The entry point of the benchmark's baseline, where PyScript loads Python its own way.
import "./host.js";
import { keepOffline } from "./updates.js";

keepOffline();
