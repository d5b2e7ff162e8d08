import type { components } from "./schema";

export type Schemas = components["schemas"];

export type ClientMessage = Schemas["ClientMessage"];
export type ServerMessage = Schemas["ServerMessage"];

export type LogEvent = Schemas["Event"];
export type Draft = Schemas["Draft"];
export type Reply = Schemas["Reply"];
export type ListedConversation = Schemas["ListedConversation"];

export type ModelStatus = Schemas["ModelStatus"];
export type ModelsOverview = Schemas["ModelsOverview"];

export type Task = Schemas["Task"];
export type InboxEntry = Schemas["InboxEntry"];
export type AgendaEntry = Schemas["AgendaEntry"];
export type TaskChange = Schemas["TaskChange"];
