export interface PortalProfile {
  name: string;
}
