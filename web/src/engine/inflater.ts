// Loaded into the worker only where the browser cannot inflate Brotli by itself.
import { decompress } from "brotli/decompress";

Object.assign(self, { kubewhyInflate: decompress });
